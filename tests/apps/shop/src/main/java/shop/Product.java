package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;

@Entity
public class Product {
    @Id @GeneratedValue public Long id;
    public String name;
    public int cents;

    protected Product() {}

    Product(String name, int cents) {
        this.name = name;
        this.cents = cents;
    }
}
